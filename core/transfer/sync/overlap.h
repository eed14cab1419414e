#pragma once

#include "core/transfer/crossing.h"

namespace Podhatch {

// Refuses a sync of which one folder lies inside the other, since it would delete its own source or feed on itself.
// Two places can show one volume, as a claim and its pod do. So the planner tells this what it sees at both ends.
class OverlapCheck
{
public:
    OverlapCheck(const CopyRequest &request, Crossing &crossing);

    Result<Done> begin();
    void note(Crossing::Side side, const QByteArray &folder, const FolderContent &content);
    Result<Done> finish(); // Before anything is changed.

private:
    struct Suspect
    {
        QByteArray atSource;
        QByteArray atDestination;
        bool isAlike = false; // In its time of change too.
    };

    Result<Done> compareRealPaths();
    Result<Done> walkUnseen();
    Result<Done> clear(const Suspect &suspect);

    const CopyRequest &m_request;
    Crossing &m_crossing;
    // Named by their paths. If the destination is yet to be made, its parent stands for it.
    std::optional<FileEntry> m_source;
    std::optional<FileEntry> m_destination;
    QSet<QByteArray> m_unseen; // Folders at the destination that the planner has not entered.
    QList<Suspect> m_suspects;
};

} // namespace Podhatch
