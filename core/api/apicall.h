#pragma once

#include "core/api/cluster.h"
#include "core/net/httpreply.h"

namespace Podhatch {

using QueryItems = QList<std::pair<QByteArray, QByteArray>>;

// One API request, on the I/O thread. It tries once more with new credentials after a 401, honours
// Retry-After, and turns any other failure into an Error with the server's reason.
class ApiCall : public Job<QByteArray>
{
public:
    ApiCall(ClusterPtr cluster, HttpRequest request, QObject *owner);

    // Hands the body to `sink` as it arrives. The first piece may be empty.
    ApiCall *streamTo(std::function<void(const QByteArray &)> sink);

    ApiCall *warningsTo(std::function<void(const QStringList &)> sink);

private:
    void send(const Link &link);
    void judge(const Link &link, const HttpResponse &response);

    ClusterPtr m_cluster;
    HttpRequest m_request;
    std::function<void(const QByteArray &)> m_sink;
    std::function<void(const QStringList &)> m_warningSink;
    bool m_renewedCredentials = false;
    int m_retries = 0;
};

// The Error for a Status object, or for whatever else came with that HTTP status.
Error statusError(int status, const QByteArray &body);

// Names the verb that a role lacks, and says what to do.
QString missingVerbAdvice(const QString &verb, const QString &resource);
// For a successful answer that is something else, such as a login page.
Error notKubernetes();

// Joins percent-encoded path segments and query items. Items with an empty value are left out.
QByteArray apiTarget(const QStringList &segments, const QueryItems &query = {});

} // namespace Podhatch
