#pragma once

#include "core/transfer/copyrequest.h"

#include <QTreeView>

namespace Podhatch {

// What a copy did with each path, or what a sync would do. Failures and deletions come first.
class PathResultView : public QTreeView
{
    Q_OBJECT

public:
    explicit PathResultView(QWidget *parent = nullptr);

    void showResult(const CopyRequest &request, const CopyResult &result);
};

void showPathResults(const CopyRequest &request, const CopyResult &result, QWidget *parent); // In a dialog.

} // namespace Podhatch
