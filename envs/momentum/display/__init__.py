"""What people and front ends see of a Momentum fight."""
