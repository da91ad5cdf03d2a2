"""Computer players: what one seat can see goes in, and an action comes out."""
