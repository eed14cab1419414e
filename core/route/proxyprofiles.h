#pragma once

#include "core/base/job.h"
#include "core/config/context.h"
#include "core/route/proxyprofile.h"

#include <QHash>

namespace Podhatch {

class Settings;

// The stored proxy profiles, which context uses which, and their passwords. A password goes to the
// keychain if there is one, and otherwise lasts until the program ends.
class ProxyProfiles : public QObject
{
    Q_OBJECT

public:
    explicit ProxyProfiles(Settings &settings, QObject *parent = nullptr);

    QList<ProxyProfile> all() const; // By name, without passwords or the built-in profile.
    std::optional<ProxyProfile> byId(const QString &id) const;
    Result<ProxyProfile> byName(const QString &name) const;

    // Adds the profile, or replaces the one with its id. Returns the id. The password is left alone, and a loop is
    // refused. If another program has meanwhile taken a new profile's name, it gets a number.
    Result<QString> save(const ProxyProfile &profile);
    Job<Done> *remove(const QString &id);

    QString assignedTo(const ContextId &context) const;
    void assign(const ContextId &context, const QString &id); // An empty id unassigns.
    // The profile for when the assigned one does not answer. It holds only while that one stays assigned.
    QString fallbackOf(const ContextId &context) const;
    void setFallback(const ContextId &context, const QString &id);
    QString defaultId() const;
    void setDefault(const QString &id);

    // The discovered proxies that may have this profile's login, as HOST:PORT.
    QStringList confirmedProxies(const QString &id) const;
    void setConfirmed(const QString &id, const Endpoint &proxy, bool isConfirmed);

    Job<QString> *password(const QString &id, QObject *owner);
    // Takes effect at once. The job says whether the keychain took it as well.
    Job<Done> *setPassword(const QString &id, const QString &password);
    void keepPassword(const QString &id, const QString &password); // In memory only.
    Job<Done> *forgetPassword(const QString &id);

    static QByteArray exported(const QList<ProxyProfile> &profiles);
    static Result<QList<ProxyProfile>> imported(const QString &path); // With new ids.
    static QString newId();
    static QString unusedName(const QString &wanted, const QList<ProxyProfile> &others);

signals:
    void changed();
    void passwordKeptInMemory(const Podhatch::Error &reason);

private:
    Settings &m_settings;
    QHash<QString, QString> m_passwords;
};

} // namespace Podhatch
