"""바카디: the dealer and the MPC hold the cards, and the players predict the winner."""
