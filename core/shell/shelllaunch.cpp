#include "core/shell/shelllaunch.h"

namespace Podhatch {

void ShellLaunch::startWith(const LeasePtr &lease)
{
    hasLease = true;
    place->acquire = [first = std::make_shared<LeasePtr>(lease), anew = place->acquire](QObject *owner) {
        return *first ? Job<LeasePtr>::finished(std::exchange(*first, {}), owner) : anew(owner);
    };
}

} // namespace Podhatch
