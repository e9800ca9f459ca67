"""A second opinion from a small trained network. It only chooses among readings that the rules spell out."""
