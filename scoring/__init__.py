"""The domain: models, services, jobs, file intake and commands."""
