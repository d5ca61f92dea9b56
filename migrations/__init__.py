"""Numbered SQL files, applied in order at start, and the functions that they call.

A released one is edited only to stop it losing data or stalling, and never so as to change the shape that it makes.
"""
