#pragma once

#include "core/base/error.h"

#include <QJsonValue>
#include <QList>
#include <QMap>
#include <QUrl>

#include <optional>

namespace Podhatch {

// What makes a context the same one across reloads and restarts. Stored settings are keyed by it.
struct ContextId
{
    QString file;
    QString name;
    QString server;

    QString key() const; // The stored form; it must never change.
    bool operator==(const ContextId &) const = default;
};

size_t qHash(const ContextId &id, size_t seed = 0);

// A secret or certificate given inline or as a file. Files are read only once the context is used.
struct Material
{
    QByteArray data;
    QString file;
    QString origin; // "FILE, line N: FIELD", for errors.

    bool isSet() const { return !data.isEmpty() || !file.isEmpty(); }
    bool operator==(const Material &other) const { return data == other.data && file == other.file; }
};

struct ClusterConfig
{
    QUrl server; // Its path has no trailing slash.
    Material authority;
    bool insecure = false;
    QString tlsServerName;
    QString proxyUrl; // May hold a password.
    QString proxyUrlOrigin;
    bool disableCompression = false;
    QJsonValue execExtension;

    bool operator==(const ClusterConfig &) const = default;
};

struct ExecConfig
{
    enum class Interactive { Never, IfAvailable, Always };

    QString command;
    QStringList arguments;
    QList<std::pair<QString, QString>> environment;
    QString apiVersion;
    QString installHint;
    bool provideClusterInfo = false;
    Interactive interactive = Interactive::IfAvailable;

    bool operator==(const ExecConfig &) const = default;
};

// The tokens are not here: other programs rotate them, so they are read from `file` when needed.
struct OidcConfig
{
    QString file;
    QString userName;
    QUrl issuer;
    QString clientId;
    QString clientSecret;
    Material authority;

    bool operator==(const OidcConfig &) const = default;
};

struct Impersonation
{
    QString user;
    QString uid;
    QStringList groups;
    QMap<QString, QStringList> extra;

    bool operator==(const Impersonation &) const = default;
};

struct UserConfig
{
    QString name;
    Material token;
    QString username;
    QString password;
    Material certificate;
    Material key;
    Impersonation impersonation;
    std::optional<ExecConfig> exec;
    std::optional<OidcConfig> oidc;

    bool operator==(const UserConfig &) const = default;
};

// A kubeconfig context with its cluster and user filled in.
struct Context
{
    ContextId id;
    QString clusterName;
    QString defaultNamespace;
    ClusterConfig cluster;
    UserConfig user;
    bool fromAddedFile = false;
    std::optional<Error> problem; // Why it cannot be used.

    // Everything that using this context would contact, read or run, as label and value.
    QList<std::pair<QString, QString>> effects() const;
    // Changes whenever the effects do.
    QString fingerprint() const;

    bool operator==(const Context &) const = default;
};

} // namespace Podhatch
