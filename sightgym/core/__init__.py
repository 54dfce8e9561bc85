"""What all environments share. Nothing here imports verifiers or knows an environment."""
