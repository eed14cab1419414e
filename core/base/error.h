#pragma once

#include <QList>
#include <QString>

#include <utility>

namespace Podhatch {

// The kind is for code. The message tells a person what failed and where, and the advice what to do
// about it. Both are plain text and never hold a secret.
struct Error
{
    enum class Kind {
        Cancelled,
        Invalid,          // A kubeconfig, a profile or an argument is wrong.
        Unapproved,       // A context from an added file has not been reviewed.
        ReadOnly,         // The user has marked the context so.
        Unreachable,      // The server could not be reached, or did not answer.
        ProxyUnreachable, // The same for the proxy.
        ProxyLogin,       // The proxy wants a password, or rejected one.
        ProxyRefused,     // The proxy will not open this tunnel, whatever the password.
        Certificate,      // TLS to the server or to the proxy failed.
        Login,            // A login plugin or an OIDC issuer gave no credentials.
        Unauthorized,     // 401
        Forbidden,        // 403
        NotFound,         // 404, or no such file.
        Expired,          // 410
        Rejected,         // Any other 4xx, or a redirect.
        Server,           // 5xx, 429, or an answer that makes no sense.
        Upgrade,          // Requests work and WebSockets do not.
        ConnectionLost,
        NotRunning,  // The container is down, and is going to be started again.
        Stalled,     // A program in the container hangs.
        MissingTool, // The container lacks a program.
        File,
        NoSpace,
        Busy,       // A file cannot be replaced by renaming.
        OtherMount, // A rename cannot lead there.
        Damaged,    // Checksums differ.
        Changed,    // Something is no longer as it was found.
    };

    // What the API server answered, for code that must tell one failure from another.
    struct Status
    {
        struct Cause
        {
            bool operator==(const Cause &) const = default;

            QString reason; // "FieldValueInvalid"
            QString field;
        };

        bool operator==(const Status &) const = default;

        int code = 0;   // The HTTP status, or 0 if no server answered.
        QString reason; // "NotFound". Empty unless the answer was a Kubernetes Status.
        QList<Cause> causes;
    };

    Error(Kind kind, QString message, QString advice = {})
        : kind(kind)
        , message(std::move(message))
        , advice(std::move(advice))
    {
    }

    QString text() const { return QString(message + u' ' + advice + quotation).trimmed(); }

    // Whether trying again unchanged, without asking the user, is both harmless and of use.
    bool isTransient() const
    {
        return kind == Kind::Unreachable || kind == Kind::ProxyUnreachable || kind == Kind::ConnectionLost
            || kind == Kind::Server || kind == Kind::Expired;
    }

    // Whether work on other files can go on.
    bool concernsOnePath() const { return kind == Kind::File || kind == Kind::NotFound || kind == Kind::Busy; }

    bool operator==(const Error &) const = default;

    Kind kind;
    QString message;
    QString advice;
    QString quotation; // Another program's words, in place of advice. They may hold anything, so no report has them.
    Status status;
    // Where a connection broke off: the place in the route of the hop at fault, or the number of hops if the server was
    // not reached from the last. It is -1 if that is not known.
    qsizetype failedStop = -1;
};

} // namespace Podhatch
