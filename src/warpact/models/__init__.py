"""Random models of networks; `catalogue` names them."""
