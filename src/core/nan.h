#pragma once

#include <cmath>

namespace tutti {

/// For messages: the sign of a NaN means nothing, and depends on the processor.
template <class Real>
Real without_nan_sign(Real number) {
    return std::isnan(number) ? std::abs(number) : number;
}

} // namespace tutti
