//! The journeys against the catalog, and the router against labelled requests.

mod accuracy;
mod journeys;
mod routing;
