# The ECS and its systems.
