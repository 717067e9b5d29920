"""Fighting to an end other than Wounds: shoves, trips, holds and aimed blows."""
