// All of tutti's public API.
#pragma once

#include <tutti/asset.h>
#include <tutti/module.h>
#include <tutti/runtime.h>
#include <tutti/server.h>
