#include "core/transport/directfetch.h"

#include "core/threads/threads.h"
#include "core/transport/httpreply.h"

namespace Podhatch {

Result<DesktopProxy::Page> fetchDirectly(const QUrl &url, std::chrono::seconds timeout)
{
    Transport::Options options{url.adjusted(QUrl::RemovePath | QUrl::RemoveQuery | QUrl::RemoveFragment)};
    options.route.timeout = timeout;
    const HttpRequest request{.target =
                                  url.toEncoded(QUrl::RemoveScheme | QUrl::RemoveAuthority | QUrl::RemoveFragment),
                              .returnsRedirects = true};
    const Result<HttpResponse> response = Worker().await(runOnIoThread<HttpResponse>(
        nullptr, [options, request](QObject *scope) { return Transport::create(options)->send(request, scope); }));
    if (!response)
        return response.error();
    return DesktopProxy::Page{response->status, response->body, response->location};
}

} // namespace Podhatch
