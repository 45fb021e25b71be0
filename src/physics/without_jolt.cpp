#include <tutti/physics_engine.h>

tutti::EngineFactory tutti::jolt_engine() { return {}; }
