"""`--reduce`: shrink a program on which the user's compiler fails."""
