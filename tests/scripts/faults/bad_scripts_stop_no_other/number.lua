return 1 -- expect error anywhere: return ... table
