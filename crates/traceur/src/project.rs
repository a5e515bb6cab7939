//! Projects: folders of levels that are played in order.
