#pragma once

class QObject;

namespace Podhatch {

// Puts a bastion's questions to the user at the terminal, if there is one, for as long as `context` exists.
void askForHops(QObject *context);

} // namespace Podhatch
