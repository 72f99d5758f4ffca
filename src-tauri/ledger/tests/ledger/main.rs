mod fate;
mod history;
mod released;
mod shelf;
