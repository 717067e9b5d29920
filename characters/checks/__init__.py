"""Rolling from a sheet, and the checks that a GM calls for."""
