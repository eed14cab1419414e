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

    // The first of these counts.
    void detach();
    void end(int tries = 1); // If the container cannot be reached, the shell is listed as detached.
    void noteGone();
    void noteTaken();

signals:
    void warned(const Podhatch::Error &error);

private:
    void save();
    std::shared_ptr<ShellClaim> settle() { return std::exchange(m_claim, nullptr); }

    const ClusterPtr m_cluster;
    ShellRecord m_record;
    std::shared_ptr<ShellClaim> m_claim; // Null once it is settled, and in a leased place, which ends as a whole.
};

} // namespace Podhatch
