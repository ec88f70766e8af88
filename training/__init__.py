"""Positions to solve, and what a player's games say of them."""
