#include "core/hops/programs/hopquestions.h"

namespace Podhatch {

HopQuestions &HopQuestions::instance()
{
    static auto *const questions = new HopQuestions; // Never destroyed: threads outlive main().
    return *questions;
}

bool HopQuestions::isAttended() const
{
    return receivers(SIGNAL(asked(Podhatch::HopQuestion))) > 0;
}

} // namespace Podhatch
