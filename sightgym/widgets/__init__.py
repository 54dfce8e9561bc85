"""browser-widgets: generated interfaces of working controls."""
