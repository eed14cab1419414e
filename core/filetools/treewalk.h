#pragma once

#include "core/filetools/errand.h"

#include <QQueue>

namespace Podhatch {

// Visits some paths and all that is inside them, a level at a time and never through a link inside. It stays out of
// /proc and /sys unless one of them is its only root.
class TreeWalk
{
public:
    // A folder that cannot be listed comes twice: as an entry, and later as an error.
    struct Step
    {
        qsizetype root;
        QByteArray path;
        Result<FileEntry> entry; // Named from its root, so a root's name is empty.
    };

    // `links` says whether a root that is a link stands for what it leads to.
    TreeWalk(Errand &errand, QByteArrayList roots, FileSession::Links links,
             Crossing::Side side = Crossing::Side::From);

    bool atEnd() const { return m_roots.isEmpty() && m_folders.isEmpty(); }
    Result<QList<Step>> next(); // The first call gives the roots. A folder comes before what is in it.
    Result<QList<Step>> all();

private:
    struct Folder
    {
        qsizetype root;
        QByteArray path;
        QByteArray name;
    };

    Result<QList<Step>> lookAtRoots();
    void take(const Step &step, bool isOnlyRoot, QList<Step> &steps);

    Errand &m_errand;
    QByteArrayList m_roots;
    const FileSession::Links m_links;
    const Crossing::Side m_side;
    QQueue<Folder> m_folders;
    qsizetype m_entries = 0;
};

} // namespace Podhatch
