"""The static report of saved results."""
