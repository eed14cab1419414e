#pragma once

#include "core/filetools/filesearch.h"

#include <QTreeWidget>

namespace Podhatch {

// The results of a search, in the order in which they came until the user sorts them.
class HitList : public QTreeWidget
{
    Q_OBJECT

public:
    explicit HitList(QWidget *parent = nullptr);

    void startOver(bool showsLines);
    void add(const QList<FileHit> &hits);
    const FileEntry *currentEntry() const; // Named by its path. Null if there is none.
};

} // namespace Podhatch
