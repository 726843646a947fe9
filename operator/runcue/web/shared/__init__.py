"""`runcue dashboard`: the pages for a team. Each person signs in, and is held to their RBAC rights."""
