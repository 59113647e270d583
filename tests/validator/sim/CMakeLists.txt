# Tests of validator/sim/.
