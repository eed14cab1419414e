#pragma once

#include "core/terminal/screen.h"
#include "ui/screen/accessibletext.h"

namespace Podhatch {

class TerminalView;

// A terminal, as a screen reader gets it.
class TerminalReading : public AccessibleText
{
public:
    explicit TerminalReading(TerminalView &view);

    Page page() const override;
    QRect rectOf(Spot spot) const override;
    Spot spotAt(QPoint point) const override;
    void select(Spot from, Spot to) override;

private:
    qint64 topLine() const;
    Spot spotOf(CellPosition cell) const;
    CellPosition cellOf(Spot spot) const;

    TerminalView &m_view;
};

} // namespace Podhatch
