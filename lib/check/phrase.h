#pragma once

#include "check/message.h"
