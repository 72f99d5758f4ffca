//! The seven journeys and the router that picks one.
