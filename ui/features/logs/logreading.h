#pragma once

#include "ui/screen/accessibletext.h"

namespace Podhatch {

class LogView;

// A log, as a screen reader gets it.
class LogReading : public AccessibleText
{
public:
    explicit LogReading(LogView &view);

    Page page() const override;
    QRect rectOf(Spot spot) const override;
    Spot spotAt(QPoint point) const override;
    void select(Spot from, Spot to) override;

private:
    qint64 numberAt(qsizetype row) const;

    LogView &m_view;
};

} // namespace Podhatch
