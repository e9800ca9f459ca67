"""A card dealer for Korean roleplay communities."""
