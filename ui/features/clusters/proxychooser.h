#pragma once

#include "ui/commands/desk.h"
#include "ui/features/clusters/captionedchooser.h"

namespace Podhatch {

// The proxy profile of a context. Without a context, it chooses the default profile.
class ProxyChooser : public CaptionedChooser
{
    Q_OBJECT

public:
    explicit ProxyChooser(Desk &desk, ClusterPtr cluster = {}, QWidget *parent = nullptr);

private:
    void fill();
    void choose(int index);

    Desk &m_desk;
    const ClusterPtr m_cluster;
};

} // namespace Podhatch
