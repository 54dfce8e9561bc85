"""The two verifiers APIs. Each only carries messages to and from the core."""
