tutti_layer(core SOURCES diagnostic.cpp USES fmt::fmt glm::glm)
