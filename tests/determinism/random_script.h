#pragma once

#include "determinism/dice.h"

#include <string>
#include <string_view>

namespace tutti::test {

/// The only error that the scripts raise on purpose.
inline constexpr std::string_view kPlannedError = "as planned";

/// The source of `lib/purse.lua`, which the scripts require.
extern const std::string_view kPurseModule;

/// A script for a Vault. It moves gold about, but run on one thread it would never make or lose any.
/// It may create `prefabs/family.toml`, and with `lockstep` its results may depend on the order of `pairs`.
std::string random_script(Dice& dice, bool lockstep);
/// One that the source pass has no cause to run serially.
std::string random_parallel_script(Dice& dice);

} // namespace tutti::test
