#pragma once

#include "core/cluster/apitarget.h"
#include "core/cluster/cluster.h"
#include "core/cluster/status.h"
#include "core/transport/httpreply.h"

namespace Podhatch {

class Permit;

// One API request, on the I/O thread. It tries once more with new credentials after a 401, honours
// Retry-After, and turns any other failure into an Error with the server's reason.
class ApiCall : public Job<QByteArray>
{
public:
    ApiCall(ClusterPtr cluster, HttpRequest request, QObject *owner); // It refuses a request that changes something.
    ApiCall(const Permit &permit, HttpRequest request, QObject *owner);

    // Hands the body to `sink` as it arrives. The first piece may be empty.
    ApiCall *streamTo(std::function<void(const QByteArray &)> sink);

    ApiCall *warningsTo(std::function<void(const QStringList &)> sink);

private:
    void start(const Result<Done> &allowed);
    void send(const Link &link);
    void judge(const Link &link, const HttpResponse &response);

    ClusterPtr m_cluster;
    HttpRequest m_request;
    std::function<void(const QByteArray &)> m_sink;
    std::function<void(const QStringList &)> m_warningSink;
    bool m_renewedCredentials = false;
    int m_retries = 0;
};

} // namespace Podhatch
