#pragma once

#include "core/shell/shelllaunch.h"

namespace Podhatch {

class ShellClaim;

// Answers for one lasting shell while a terminal has it: it keeps the record, and sees to it that the shell is either
// ended or listed as detached. Unless it is told otherwise, destroying it does the latter.
class ShellCustody : public QObject
{
    Q_OBJECT

public:
    ShellCustody(ClusterPtr cluster, const ShellLaunch &launch, const ContainerRef &host);
    ~ShellCustody() override;

    const ShellRecord &record() const { return m_record; }
    void noteAttached(const QByteArray &id);
    void identifyContainer(); // If that is still to do. It lets a restart be told from an end of the shell.

    // The first of these counts.
    void detach();
    void end(int tries = 1); // If the container cannot be reached, the shell is listed as detached.
    void noteGone();
    void noteTaken();

signals:
    void warned(const Podhatch::Error &error);

private:
    void save();
    bool settle() { return !std::exchange(m_isSettled, true); }

    const ClusterPtr m_cluster;
    ShellRecord m_record;
    const std::shared_ptr<ShellClaim> m_claim; // Null in a leased place, whose shells are never detached.
    bool m_isSettled = false;
    bool m_isIdentified = false;
};

} // namespace Podhatch
