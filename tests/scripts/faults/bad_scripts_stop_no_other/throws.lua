error("at load") -- expect error: at load
