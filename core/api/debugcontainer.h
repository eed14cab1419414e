#pragma once

#include "core/stream/debugcontainer.h"
