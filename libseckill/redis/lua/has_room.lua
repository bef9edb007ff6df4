#!lua
-- Does nothing. Redis refuses it for the same reasons as the claim script, such as full memory.
return 1
