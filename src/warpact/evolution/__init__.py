"""How a network changed: any shape of record → spells → events → choices → estimates."""
