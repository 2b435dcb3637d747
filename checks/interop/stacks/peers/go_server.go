// A Go server, which answers every request with its TLS version and group.
//
// Usage: go_server [-classical] [-tls12] CERTIFICATE KEY, with a listening socket as standard input.
package main

import (
	"crypto/tls"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
)

func describe(page http.ResponseWriter, request *http.Request) {
	fmt.Fprintf(page, "%s, %v", tls.VersionName(request.TLS.Version), request.TLS.CurveID)
}

func main() {
	classical := flag.Bool("classical", false, "use X25519 alone")
	tls12 := flag.Bool("tls12", false, "use TLS 1.2 alone")
	flag.Parse()

	config := &tls.Config{}
	if *classical {
		config.CurvePreferences = []tls.CurveID{tls.X25519}
	}
	if *tls12 {
		config.MaxVersion = tls.VersionTLS12
	}
	listener, err := net.FileListener(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	server := http.Server{Handler: http.HandlerFunc(describe), TLSConfig: config}
	log.Fatal(server.ServeTLS(listener, flag.Arg(0), flag.Arg(1)))
}
