#pragma once

#include "ui/features/clustertable/together.h"

#include <QToolButton>

namespace Podhatch {

// The button in the bar that chooses the clusters of a table, in colour while there are several. It gives the browser
// its Together and its strip of clusters.
class TogetherChip : public QToolButton
{
    Q_OBJECT

public:
    TogetherChip(Desk &desk, ResourceBrowser &browser);

private:
    void follow();

    Together *m_together;
};

} // namespace Podhatch
