#pragma once

#include "core/hops/finding.h"
#include "core/hops/programs/sshprogram.h"
#include "core/route/route.h"

#include <QElapsedTimer>
#include <QTimer>

class QTcpSocket;

namespace Podhatch {

class AskPass;
class PrivateFolder;
class TetheredProgram;

// One run of ssh that logs in to the last hop of a route, and then opens tunnels for whoever can reach its control
// socket. That is in a private folder, and it listens on no port.
class SshMaster : public QObject
{
    Q_OBJECT

public:
    SshMaster(Route route, QObject *parent);
    ~SshMaster() override;

    bool isLoggedIn() const { return m_isLoggedIn; }
    const QList<Finding> &findings() const { return m_findings; } // Of the hops before it, and of its login.
    QString controlPath() const;
    QByteArray takeComplaints();

signals:
    void loggedIn();
    void ended(const Podhatch::Error &error); // Once, whether before or after the login.

private:
    const Hop &hop() const { return m_route.hops.last(); }
    void findWay();
    Result<Done> start(QTcpSocket *way);
    Result<Done> offerWay(QTcpSocket *way, QStringList &options, QProcessEnvironment &environment);
    void follow();
    void keepTime(const std::function<void()> &explain);
    void timeOut();
    void noteLogin();
    void note(Finding::Verdict verdict, const QString &detail, const QString &advice = {});
    void fail(Error error);

    const Route m_route;
    Ssh::Settings m_settings;
    std::unique_ptr<PrivateFolder> m_folder;
    TetheredProgram *m_program = nullptr;
    AskPass *m_askPass = nullptr;
    QElapsedTimer m_clock;
    QTimer m_looks{this};
    QTimer m_deadline{this};
    QTimer m_pause{this}; // After ssh has said something.
    QList<Finding> m_findings;
    bool m_cannotAsk = false;
    bool m_isLoggedIn = false;
    bool m_hasEnded = false;
};

} // namespace Podhatch
