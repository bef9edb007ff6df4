"""What the tests share: real servers, buyers, histories and the checker that judges them."""
