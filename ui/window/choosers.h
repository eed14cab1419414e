#pragma once

namespace Podhatch {

class ContextView;
class Desk;

// Gives a context's table its choosers of the proxy profile and the namespaces.
void addChoosers(ContextView &view, Desk &desk);

} // namespace Podhatch
