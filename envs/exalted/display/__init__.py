"""What people and front ends see of an Exalted fight."""
