#pragma once

#include <tutti/diagnostic.h>

namespace tutti {

/// Refuses something that a script shows no sign of ceasing to ask for. Unlike any other Error a script cannot catch
/// it: the script is stopped, and switched off until it is reloaded.
class Runaway : public Error {
public:
    using Error::Error;
};

} // namespace tutti
