"""What only a table with both games has: In Media Res's options on abilities bought with HP."""
